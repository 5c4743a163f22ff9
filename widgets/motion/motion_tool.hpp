#pragma once

#include "core/pose/poser.hpp"
#include "widgets/pose/pose_tool.hpp"

namespace rigwright {

class ClipActions;

/// What the Motion workspace adds to the viewport. None of it is saved.
struct MotionView {
    bool trails = false;
    bool source = false;
    bool posing = false; ///< Whether the pose tool has the left button.
    bool recording = false;
};

/// Draws trails, the hills that a clip walks on, and its source beside it. It passes drags on to a pose tool.
class MotionTool : public ViewportTool {
    Q_DECLARE_TR_FUNCTIONS(MotionTool)

public:
    explicit MotionTool(const ClipActions& clips);

    [[nodiscard]] MotionView& view() { return m_view; }
    [[nodiscard]] PoseTool& poseTool() { return m_poseTool; }

    /// Finds where the source stands, which changes with the clip and the character. Returns the room that it takes,
    /// from the ground under the character's pelvis: empty if it is not drawn.
    Bounds placeSource();

    bool press(const Pointer& pointer) override { return m_view.posing && m_poseTool.press(pointer); }
    void drag(const Pointer& pointer) override { m_poseTool.drag(pointer); }
    void release(const Pointer& pointer) override { m_poseTool.release(pointer); }
    void hover(const Pointer& pointer) override;
    bool cancel() override { return m_poseTool.cancel(); }
    void decorate(Scene& scene, const Camera& camera) const override;
    QString hint() const override;

private:
    /// Null unless the source is on show.
    [[nodiscard]] const Character* source() const;
    void drawSource(Scene& scene, const Character& source) const;
    void drawTrails(Scene& scene) const;

    const ClipActions& m_clips;
    PoseTool m_poseTool;
    MotionView m_view;
    Affine m_besideCharacter = Affine::Identity();
};

} // namespace rigwright
