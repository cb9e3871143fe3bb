//! Whatever a server's frames make of a snapshot, the difference to it gives it back.

#![no_main]

use escape_protocol::{ClientCodec, RouteMap, Snapshot, ToClient, diff};
use tokio_util::codec::Decoder;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
let mut bytes = bytes::BytesMut::from(bytes);
let mut snapshot = Snapshot::default();
    while let Ok(Some(message)) = ClientCodec::default().decode(&mut bytes) {
        let mut before = snapshot.clone();
        let ToClient::Delta(delta) = message else { continue };
        if snapshot.apply(delta).is_err() {
            return;
        }
        RouteMap::new(&snapshot).standings(&snapshot);
        before.apply(diff(&before, &snapshot)).unwrap();
        assert_eq!(before, snapshot);
    }
});
