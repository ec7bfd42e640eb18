//! Links in play. The GPU owns them, since only it knows when one breaks.

use glam::DVec2;
use orbstorm_shaders::layout::{self, IN_USE};
use serde::{Deserialize, Serialize};

use super::edits::{Change, Edit};
use crate::encode::{decode_link, encode_link, place};
use crate::tick::Name;
use crate::{Error, Link, LinkEnd, World, limits};

/// Names a link. Ids count from 0, the scene's first, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LinkId(pub u32);

/// A link that ended without being told to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BrokenLink {
    /// Its id.
    pub link: LinkId,
    /// Whether its force passed `breaks_at`. Otherwise one of its bodies has gone.
    pub overloaded: bool,
    /// Its middle as the tick began, or the end that it had left.
    pub at: DVec2,
}

impl BrokenLink {
    pub(super) fn decode(broken: &layout::LinkBreak) -> Self {
        let &layout::LinkBreak { position, link, is_overloaded } = broken;
        Self { link: LinkId(link), overloaded: is_overloaded != 0, at: place(position) }
    }
}

/// Links.
impl World {
    /// Adds a link. If one of its bodies waits for room, so does the link. If one has gone, the next
    /// tick's events list the link as broken.
    pub fn add_link(&mut self, link: &Link) -> Result<LinkId, Error> {
        link.check(self.script_now().next_body.into())?;
        let (host_state, most) = (&mut self.host_state, limits::LINKS);
        if host_state.new_links.len() + self.runner.most_links() >= most {
            return Err(Error::Limit(format!("a world holds at most {most} links at once")));
        }
        let id = host_state.next_link;
        let next_link = id.checked_add(1);
        let next_link = next_link
            .ok_or_else(|| Error::Limit("this world has used up its ids for links".into()))?;
        let other = if let LinkEnd::Body(other) = link.to { Some(other) } else { None };
        // An impulse of nothing only wakes a body.
        for id in [link.body].into_iter().chain(other) {
            let verbs_before = host_state.verbs.len() as u32;
            host_state.edits.push(Edit { id, verbs_before, change: Change::Impulse(DVec2::ZERO) });
        }
        host_state.new_links.push(encode_link(host_state.units, id, link));
        host_state.next_link = next_link;
        Ok(LinkId(id))
    }

    /// Takes a link out. That gives no event.
    pub fn remove_link(&mut self, id: LinkId) {
        let host_state = self.script_now();
        if id.0 < host_state.next_link {
            host_state.link_removals.push(id.0);
        }
    }

    /// Finishes the ticks asked for, and reads back every link that they left, in the order of ids.
    pub async fn links(&mut self) -> Result<Vec<(LinkId, Link)>, Error> {
        self.finish().await?;
        Ok(self
            .read_links()
            .await?
            .iter()
            .map(|link| (LinkId(link.id), decode_link(link)))
            .collect())
    }

    pub(super) async fn read_links(&self) -> Result<Vec<layout::Link>, Error> {
        Ok(in_use(self.read(Name::Links, self.runner.submitter.link_span).await?))
    }
}

/// The links among `places`, in the order of their ids.
pub(crate) fn in_use(mut places: Vec<layout::Link>) -> Vec<layout::Link> {
    places.retain(|link| link.flags & IN_USE != 0);
    places.sort_unstable_by_key(|link| link.id);
    places
}
