#pragma once

#include "widgets/common/panel.hpp"
#include "widgets/motion/clip_actions.hpp"

namespace rigwright {

/// A panel that also refreshes when another clip becomes current.
class ClipPanel : public Panel {
public:
    explicit ClipPanel(ClipActions& clips) : Panel(clips.context().document), m_clips(clips)
    {
        connect(&clips, &ClipActions::currentChanged, this, [this] { requestRefresh(); });
    }

protected:
    [[nodiscard]] ClipActions& clips() const { return m_clips; }
    [[nodiscard]] Stage& stage() const { return m_clips.context().stage; }

private:
    ClipActions& m_clips;
};

} // namespace rigwright
