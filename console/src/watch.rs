//! Looking into a room, on the ordinary client screen.

use escape_client::ui::Canvas;
use escape_client::{App, Ink, Key};
use escape_protocol::{Join, Name, Role};

use crate::{Console, Remote};

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn watch(&mut self, room: Name) -> anyhow::Result<()> {
        let join = Join { room, role: Role::Watcher, ..Join::new(Name::fitted("teacher")) };
        let (mut connection, mut app) = (self.remote.watch(join).await?, App::default());
        loop {
            let paint = |canvas: &mut Canvas| {
                app.draw(canvas, self.preferences);
                canvas.footer(
                    "Watching.  tab follows the next player  Esc or w back to the console",
                    Ink::Dim,
                );
            };
            self.tty.draw(&self.preferences.current, paint).await?;
            tokio::select! {
                key = self.tty.key() => match key?.map(Key::folded) {
                    Some(Key::Escape | Key::Enter | Key::Char('w' | 'y')) => return Ok(()),
                    Some(key @ (Key::Tab | Key::Up | Key::Down)) => _ = app.on_key(key, self.preferences),
                    _ => {}
                },
                () = app.animate() => {}
                news = connection.next() => match news {
                    Ok(news) => app.hear(news, &connection),
                    Err(_) => return Ok(()),
                },
            }
        }
    }
}
