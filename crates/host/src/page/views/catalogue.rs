//! What can be played.

use escape_pages::teacher::{Catalogue, Choice, MatchOption, Picture};
use escape_setup::{OPTIONS, catalogue};

pub(super) fn picture(escape_setup::Picture { lines, marks }: escape_setup::Picture) -> Picture {
    Picture { lines, marks }
}

pub(super) fn all() -> anyhow::Result<Catalogue> {
    let choice = |escape_setup::Choice { option, name, line, pictures, change }| Choice {
        option,
        name,
        line,
        pictures: pictures.into_iter().map(picture).collect(),
        change,
    };
    let choices: Vec<_> = catalogue()?.into_iter().map(choice).collect();
    // A seed on the projector would tell the class what the hunters will do.
    let rest = OPTIONS
        .iter()
        .filter(|it| it.name != "seed" && choices.iter().all(|choice| choice.option != it.name));
    let option = |it: &escape_setup::MatchOption| MatchOption {
        name: it.name,
        label: it.label,
        help: it.gist(),
        values: it.menu(),
    };
    Ok(Catalogue { options: rest.map(option).collect(), choices })
}
