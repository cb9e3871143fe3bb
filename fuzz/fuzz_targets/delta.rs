//! Whatever a server's frames make of a scene, it can be viewed, and the difference to it gives it
//! back.

#![no_main]

use escape_protocol::{ClientCodec, Scene, ToClient, Wire};
use escape_view::Viewer;
use tokio_util::codec::Decoder;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes::BytesMut::from(bytes);
    let mut scene = Scene::default();
    let mut viewer = Viewer::default();
    while let Ok(Some(message)) = ClientCodec::default().decode(&mut bytes) {
        if let ToClient::Seat(seat) = message {
            viewer.sit(seat);
            continue;
        }
        let mut before = scene.clone();
        if scene.apply(message).is_err() {
            return;
        }
        viewer.see(&scene);
        viewer.status();
        viewer.neighbours();
        if let Some(difference) = scene.since(&before, Wire::NEWEST) {
            before.apply(difference).unwrap();
        }
        assert_eq!(before, scene);
    }
});
