//! ChaCha20-Poly1305 on one record, in place, with the nonce that Noise prescribes.
//!
//! A round is a few bytes, so setting the cipher up is nearly all of its cost, and ring does that
//! several times faster than the portable crate.

pub(crate) type Key = [u8; 32];
pub(crate) type Tag = [u8; 16];

#[cfg(feature = "ring")]
pub(crate) use self::fast::{open, seal};
#[cfg(not(feature = "ring"))]
pub(crate) use self::portable::{open, seal};

fn nonce(record: u64) -> [u8; 12] {
    let mut nonce = [0; 12];
    nonce[4..].copy_from_slice(&record.to_le_bytes());
    nonce
}

#[cfg(feature = "ring")]
mod fast {
    use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

    use super::{Key, Tag, nonce};

    /// Made for each record, which is only a copy. Kept, it would take half a KiB.
    fn cipher(key: &Key) -> LessSafeKey {
        LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, key).expect("a key has 32 bytes"))
    }

    pub(crate) fn seal(key: &Key, record: u64, bytes: &mut [u8]) -> Tag {
        let nonce = Nonce::assume_unique_for_key(nonce(record));
        let tag = cipher(key).seal_in_place_separate_tag(nonce, Aad::empty(), bytes);
        tag.expect("a record is short").as_ref().try_into().expect("a tag has 16 bytes")
    }

    pub(crate) fn open(key: &Key, record: u64, bytes: &mut [u8], tag: &Tag) -> Option<()> {
        let nonce = Nonce::assume_unique_for_key(nonce(record));
        let opened =
            cipher(key).open_in_place_separate_tag(nonce, Aad::empty(), (*tag).into(), bytes, 0..);
        opened.ok().map(drop)
    }
}

#[cfg(any(test, not(feature = "ring")))]
mod portable {
    use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};

    use super::{Key, Tag, nonce};

    pub(crate) fn seal(key: &Key, record: u64, bytes: &mut [u8]) -> Tag {
        let cipher = ChaCha20Poly1305::new(key.into());
        let tag = cipher.encrypt_inout_detached(&nonce(record).into(), &[], bytes.into());
        tag.expect("a record is short").into()
    }

    pub(crate) fn open(key: &Key, record: u64, bytes: &mut [u8], tag: &Tag) -> Option<()> {
        let cipher = ChaCha20Poly1305::new(key.into());
        cipher.decrypt_inout_detached(&nonce(record).into(), &[], bytes.into(), tag.into()).ok()
    }
}

#[cfg(all(test, feature = "ring"))]
mod tests {
    use super::*;

    #[test]
    fn a_server_and_a_client_that_was_built_alone_read_each_other_and_nothing_else() {
        let key = &[7; 32];
        for length in [1, 16, 200, 5000] {
            let plain: Vec<u8> = (0..length).map(|nth| nth as u8).collect();
            let [mut ours, mut theirs] = [plain.clone(), plain.clone()];
            let tag = seal(key, 300, &mut ours);
            assert_eq!((portable::seal(key, 300, &mut theirs), &theirs), (tag, &ours));
            for open in [open, portable::open] {
                assert_eq!(open(key, 301, &mut ours.clone(), &tag), None);
                let mut opened = ours.clone();
                assert_eq!((open(key, 300, &mut opened, &tag), &opened), (Some(()), &plain));
            }
        }
    }
}
