//! Whatever a server's frames make of a scene, it can be viewed, and the difference to it gives it
//! back.

#![no_main]

use escape_protocol::{ClientCodec, Delta, Scene, ToClient};
use escape_view::Viewer;
use tokio_util::codec::Decoder;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes::BytesMut::from(bytes);
    let mut scene = Scene::default();
    let mut viewer = Viewer::default();
    while let Ok(Some(message)) = ClientCodec::default().decode(&mut bytes) {
        let mut before = scene.clone();
        match message {
            ToClient::Seat(seat) => viewer.sit(seat),
            ToClient::Scene(whole) if whole.is_within_limits() => scene = *whole,
            ToClient::Delta(delta) => {
                if delta.apply(&mut scene).is_err() {
                    return;
                }
            }
            _ => continue,
        }
        viewer.see(&scene);
        viewer.status();
        viewer.neighbours();
        if let Some(delta) = Delta::between(&before, &scene) {
            delta.apply(&mut before).unwrap();
        }
        assert_eq!(before, scene);
    }
});
