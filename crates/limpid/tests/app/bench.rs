//! `bench`, as a command.

use serde_json::{Value, json};

use crate::{Folder, stderr};

#[test]
fn it_reports_its_fields_writes_a_page_and_fails_on_a_regression() {
    let baseline = json!({
        "adapter": "", "width": 64, "height": 36, "water_ms": 1e9, "water_cpu_ms": 1e9, "gpu_bytes": 1e6, "draw_calls": 99
    });
    let folder = Folder::with(&[("<i>.toml", "sky.kind = 'uniform'\n[[water]]"), ("old.json", &baseline.to_string())]);
    let command = "bench <i>.toml --frames 3 --json --baseline old.json";
    let output = folder.limpid(&format!("{command} --size 64x36 --cycles 2 --report")).output().unwrap();
    assert!(
        output.status.code() == Some(1) && stderr(&output).ends_with("baseline: gpu_bytes\n"),
        "{}",
        stderr(&output)
    );

    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    for field in ["frame_ms", "water_ms", "water_cpu_ms", "gpu_bytes", "draw_calls"] {
        assert!(report[field].is_number(), "{field}");
    }
    assert!(report["adapter"].is_string() && report["passes"].as_array().unwrap().len() > 3);
    let lists = [&report["path"]["frame_ms"], &report["memory_by_tier"], &report["cycles"]];
    assert_eq!(lists.map(|list| list.as_array().unwrap().len()), [3, 3, 2]);
    let page = std::fs::read_to_string(folder.0.path().join("bench.html")).unwrap();
    assert!(
        ["<polyline", "limpid_shading", "<td>waves", "&lt;i&gt;"].iter().all(|it| page.contains(it))
            && !page.contains("<i>")
    );

    let output = folder.limpid(&format!("{command} --size 64x40")).output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("--size 64x36"));
}

#[test]
fn several_scenes_share_one_table_and_each_meets_its_own_baseline() {
    let run = |scene: &str, gpu_bytes: f64| {
        json!({
            "scene": scene, "tier": "mobile", "adapter": "", "width": 32, "height": 18,
            "water_ms": 1e9, "water_cpu_ms": 1e9, "gpu_bytes": gpu_bytes, "draw_calls": 99
        })
    };
    let (scene, baseline) = ("sky.kind = 'uniform'\n[[water]]", json!([run("b.toml", 1.0), run("a.toml", 1e12)]));
    let folder = Folder::with(&[("a.toml", scene), ("b.toml", scene), ("old.json", &baseline.to_string())]);
    let command = "bench --size 32x18 --tier mobile --frames 2 --baseline old.json a.toml";
    let output = folder.limpid(&format!("{command} b.toml")).output().unwrap();
    assert!(stderr(&output).ends_with("baseline: gpu_bytes in b.toml\n"), "{}", stderr(&output));

    let table = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<&str> = table.lines().skip_while(|line| !line.starts_with("Scene")).collect();
    assert!(["GPU", "CPU", "Main thread", "Wall clock"].iter().all(|heading| rows[0].contains(heading)), "{table}");
    for (row, name) in rows[1..].iter().zip(["a.toml", "b.toml"]) {
        let figures = row.split_whitespace().filter(|word| word.parse().is_ok_and(f64::is_finite));
        assert!(row.starts_with(name) && figures.count() == 7, "{table}");
    }

    let output = folder.limpid(&format!("{command} calm")).output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("no run of calm"));
}
