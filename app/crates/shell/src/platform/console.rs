//! Windows gives a windowed program no console, so it borrows the one that it was started from.
#![expect(unsafe_code, reason = "the standard library has none of these calls")]

use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

pub fn attach() {
    let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
    // SAFETY: none of these calls follows a pointer, and each takes a handle that is not valid.
    unsafe {
        // Attaching may replace the streams that the shell has sent to a file or a pipe.
        let given = streams.map(|stream| (stream, GetStdHandle(stream)));
        let redirected = given.map(|it| (GetFileType(it.1) != FILE_TYPE_UNKNOWN).then_some(it));
        AttachConsole(ATTACH_PARENT_PROCESS);
        for (stream, handle) in redirected.into_iter().flatten() {
            SetStdHandle(stream, handle);
        }
    }
}

/// Shows the error in a box, if nobody could read it on standard error.
pub fn alert(error: &anyhow::Error) {
    if std::io::stderr().as_raw_handle().is_null() {
        let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
        let (text, title) = (wide(&format!("{error:#}")), wide("Orbstorm"));
        // SAFETY: both strings end in a zero, and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}
