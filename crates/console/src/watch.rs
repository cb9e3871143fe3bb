//! Looking into a room, on the ordinary client screen.

use escape_client::ui::{Canvas, Hint, key_bar};
use escape_client::{App, Ink, Key};
use escape_protocol::{Join, Name, Role};

use crate::console::Console;
use crate::remote::Remote;

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn watch(&mut self) -> anyhow::Result<()> {
        let Some(room) = self.class.selected_room().map(|room| room.name.clone()) else {
            self.class.refuse("pick a room or a player with the arrows first");
            return Ok(());
        };
        let join = Join { room, role: Role::Watcher, ..Join::new(Name::fitted("teacher")) };
        let mut connection = self.remote.watch(join).await?;
        let mut app = App::default();
        let keys = key_bar(&[Hint::new("tab", "next player or page"), Hint::new("Esc", "back")]);
        loop {
            let paint = |canvas: &mut Canvas| {
                app.draw(canvas, self.preferences);
                canvas.footer(&format!("Watching.  {keys}"), Ink::Dim);
            };
            self.tty.draw(&self.preferences.current, paint).await?;
            tokio::select! {
                key = self.tty.key() => match key? {
                    Some(Key::Escape) => return Ok(()),
                    Some(key @ (Key::Tab | Key::Up | Key::Down)) => _ = app.on_key(key, self.preferences),
                    _ => {}
                },
                () = app.animate() => {}
                news = connection.next() => match news {
                    Ok(news) => app.hear(news, &mut connection),
                    Err(_) => return Ok(()),
                },
            }
        }
    }
}
