"""The layer check fails when it should."""

import unittest

from layers import faults, parse


def check(crate: str = "server", **sources: str) -> list[str]:
    """Takes each module's source, with `_` between the parts of its name."""
    modules = {tuple(name.split("_")): parse(source) for name, source in sources.items()}
    return list(faults(crate, {(): modules.pop(("lib",), parse("")), **modules}))


class Layers(unittest.TestCase):
    def test_imports_may_go_down(self) -> None:
        self.assertEqual(check(net="use crate::room::Room;", room="struct Room;"), [])

    def test_an_import_upwards_is_found_however_it_is_written(self) -> None:
        for source in [
            "use crate::net::Peer;",
            "use crate::{\n    net::{self, Peer as Other},\n};",
            "use super::net::*;",
            "fn f() { crate::net::greet() }",
            "use crate::Peer;",
        ]:
            found = check(lib="pub use net::Peer;", net="struct Peer;", room=source)
            self.assertEqual(found, ["net is not below room: room -> net"], source)

    def test_neighbours_may_not_import_each_other(self) -> None:
        self.assertEqual(len(check(doors="use crate::control::Op;", control="", room="")), 1)

    def test_a_file_outside_the_layers_is_no_way_round(self) -> None:
        found = check(room="use crate::config::Config;", config="use crate::net::Peer;", net="")
        self.assertEqual(found, ["net is not below room: room -> config -> net"])

    def test_a_cycle_inside_a_layer_is_found(self) -> None:
        found = check(room="mod seat; use seat::Seat;", room_seat="use super::Room;")
        self.assertRegex("".join(found), "^a cycle: .*room::seat")

    def test_a_re_export_alone_makes_no_cycle(self) -> None:
        self.assertEqual(check(room="pub use seat::Seat;", room_seat="use super::Room;"), [])

    def test_comments_strings_and_tests_do_not_count(self) -> None:
        source = '// crate::net::A\nconst B: &str = "crate::net::B";\n'
        tests = "#[cfg(test)]\nmod tests {\n    use crate::net::C;\n}\n"
        self.assertEqual(check(net="", room=source + tests), [])

    def test_a_new_folder_needs_a_layer(self) -> None:
        self.assertIn("extra/ is in no layer", check(extra="", extra_part="")[0])


class EveryCrate(unittest.TestCase):
    def test_a_cycle_between_siblings_is_found_however_deep_it_starts(self) -> None:
        found = check("arena", bot="", bot_log="use crate::pilot::P;", pilot="use crate::bot::B;")
        self.assertRegex("".join(found), "^a cycle: (bot -> pilot -> bot|pilot -> bot -> pilot)$")

    def test_a_folder_and_its_own_files_may_use_each_other(self) -> None:
        self.assertEqual(check("arena", bot="use log::Log;", bot_log="use super::Bot;"), [])

    def test_a_name_that_is_exported_in_a_ring_ends_the_search(self) -> None:
        self.assertEqual(check("arena", lib="pub use self::a as b; pub use self::b as a; a::f()"), [])

    def test_a_match_counts_as_one_file(self) -> None:
        sources = {"matches": "use crate::round::R;", "round": "use crate::matches::M;"}
        self.assertEqual(check("game", **sources), [])
        sources = {"fog": "use crate::dice::D;", "dice": "use crate::round::R;", "round": ""}
        self.assertEqual(len(check("game", **sources)), 1)

    def test_a_banned_crate_is_found_behind_another_file(self) -> None:
        found = check(room="use crate::config::C;", config="use escape_arena::Pilot;")
        self.assertEqual(found, ["room reaches escape_arena, in config"])
