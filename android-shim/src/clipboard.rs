//! The phone's clipboard.

use jni::errors::Result;
use jni::objects::{JObject, JString};
use jni::{Env, jni_sig, jni_str};

pub fn copy(env: &mut Env, activity: &JObject, text: &str) -> Result<()> {
    let (label, text) = (JString::new(env, "Orbstorm")?, JString::new(env, text)?);
    let clip = env.call_static_method(
        jni_str!("android/content/ClipData"),
        jni_str!("newPlainText"),
        jni_sig!("(Ljava/lang/CharSequence;Ljava/lang/CharSequence;)Landroid/content/ClipData;"),
        &[(&label).into(), (&text).into()],
    )?;
    let service = JString::new(env, "clipboard")?;
    let clipboard = env.call_method(
        activity,
        jni_str!("getSystemService"),
        jni_sig!("(Ljava/lang/String;)Ljava/lang/Object;"),
        &[(&service).into()],
    )?;
    let signature = jni_sig!("(Landroid/content/ClipData;)V");
    env.call_method(clipboard.l()?, jni_str!("setPrimaryClip"), signature, &[clip.borrow()])?.v()
}
