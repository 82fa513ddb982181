//! Just enough of the Vulkan API to list devices. The structures follow `vulkan_core.h`.

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    mem, ptr,
};

use crate::system::Result;

/// The library that wgpu opens.
pub const LOADER: &CStr = c"libvulkan.so.1";

/// A physical device.
pub struct Device {
    /// Whether it runs on the CPU.
    pub is_software: bool,
    /// The device's name.
    pub name: String,
    /// The driver's description of its version; empty if it gives none.
    pub driver_info: String,
}

const RTLD_NOW: c_int = 2;
const API_VERSION_1_1: u32 = (1 << 22) | (1 << 12);
const DEVICE_TYPE_CPU: u32 = 4;
const TYPE_APPLICATION_INFO: u32 = 0;
const TYPE_INSTANCE_CREATE_INFO: u32 = 1;
const TYPE_PROPERTIES_2: u32 = 1_000_059_001;
const TYPE_DRIVER_PROPERTIES: u32 = 1_000_196_000;

type Handle = *mut c_void;
type CreateInstance = unsafe extern "system" fn(*const InstanceCreateInfo, *const c_void, *mut Handle) -> i32;
type EnumerateDevices = unsafe extern "system" fn(Handle, *mut u32, *mut Handle) -> i32;
type GetProperties = unsafe extern "system" fn(Handle, *mut Properties2);

#[repr(C)]
#[derive(Default)]
struct ApplicationInfo {
    structure_type: u32,
    next: *const c_void,
    application_name: *const c_char,
    application_version: u32,
    engine_name: *const c_char,
    engine_version: u32,
    api_version: u32,
}

#[repr(C)]
#[derive(Default)]
struct InstanceCreateInfo {
    structure_type: u32,
    next: *const c_void,
    flags: u32,
    application: *const ApplicationInfo,
    layer_count: u32,
    layer_names: *const *const c_char,
    extension_count: u32,
    extension_names: *const *const c_char,
}

#[repr(C)]
struct Properties2 {
    structure_type: u32,
    next: *mut DriverProperties,
    versions_and_ids: [u32; 4],
    device_type: u32,
    device_name: [u8; 256],
    /// Room for the fields that are not read, which take 548 bytes.
    rest: [u64; 128],
}

#[repr(C)]
struct DriverProperties {
    structure_type: u32,
    next: *mut c_void,
    driver_id: u32,
    driver_name: [u8; 256],
    driver_info: [u8; 256],
    conformance_version: [u8; 4],
}

unsafe extern "C" {
    fn dlopen(file: *const c_char, mode: c_int) -> Handle;
    fn dlsym(library: Handle, name: *const c_char) -> *mut c_void;
}

/// Lists the devices. The loader and instance are never freed, so call this from a process that is about to end.
pub fn devices() -> Result<Vec<Device>> {
    // SAFETY: the name ends in a null.
    let loader = unsafe { dlopen(LOADER.as_ptr(), RTLD_NOW) };
    if loader.is_null() {
        return Err("the Vulkan loader is missing".into());
    }
    // SAFETY: the loader is open, and each type is the signature that Vulkan gives the function of that name.
    let (create_instance, enumerate_devices, get_properties) = unsafe {
        (
            function::<CreateInstance>(loader, c"vkCreateInstance")?,
            function::<EnumerateDevices>(loader, c"vkEnumeratePhysicalDevices")?,
            function::<GetProperties>(loader, c"vkGetPhysicalDeviceProperties2")?,
        )
    };

    let application =
        ApplicationInfo { structure_type: TYPE_APPLICATION_INFO, api_version: API_VERSION_1_1, ..Default::default() };
    let info = InstanceCreateInfo {
        structure_type: TYPE_INSTANCE_CREATE_INFO,
        application: &application,
        ..Default::default()
    };
    let mut instance = ptr::null_mut();
    // SAFETY: the pointers outlive the call.
    succeeded(unsafe { create_instance(&info, ptr::null(), &mut instance) }, "no driver loads")?;

    let mut handles = [ptr::null_mut(); 64];
    let mut count = handles.len() as u32;
    // SAFETY: the instance is live, and Vulkan writes at most `count` handles.
    succeeded(unsafe { enumerate_devices(instance, &mut count, handles.as_mut_ptr()) }, "no driver finds a device")?;
    // SAFETY: the handles come from the live instance.
    Ok(handles[..count as usize].iter().map(|&handle| unsafe { describe(handle, get_properties) }).collect())
}

/// # Safety
///
/// `library` must be open, and `F` must be the function's pointer type.
unsafe fn function<F>(library: Handle, name: &CStr) -> Result<F> {
    // SAFETY: the caller's promise.
    let address = unsafe { dlsym(library, name.as_ptr()) };
    if address.is_null() {
        return Err(format!("the Vulkan loader is too old to have {}", name.to_string_lossy()));
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { mem::transmute_copy(&address) })
}

/// # Safety
///
/// `device` must belong to a live instance.
unsafe fn describe(device: Handle, get_properties: GetProperties) -> Device {
    // SAFETY: both hold only integers and raw pointers.
    let (mut properties, mut driver): (Properties2, DriverProperties) = unsafe { mem::zeroed() };
    driver.structure_type = TYPE_DRIVER_PROPERTIES;
    properties.structure_type = TYPE_PROPERTIES_2;
    properties.next = &mut driver;
    // SAFETY: both structures are as large as Vulkan's, and a driver skips a chained one that it does not know.
    unsafe { get_properties(device, &mut properties) };

    let text = |bytes| CStr::from_bytes_until_nul(bytes).unwrap_or_default().to_string_lossy().into_owned();
    Device {
        is_software: properties.device_type == DEVICE_TYPE_CPU,
        name: text(&properties.device_name),
        driver_info: text(&driver.driver_info),
    }
}

/// Only negative results are errors.
fn succeeded(result: i32, problem: &str) -> Result<()> {
    if result < 0 { Err(format!("{problem} (VkResult {result})")) } else { Ok(()) }
}
