#pragma once

#include "core/base/diagnostic.hpp"
#include "core/pose/poser.hpp"
#include "widgets/viewport/gizmo_tool.hpp"

#include <QCoreApplication>

namespace rigwright {

class Stage;

/// Poses the character in the viewport: drags IK goals, swivel handles and the ends of attached chains, and turns or
/// aims single bones.
class PoseTool : public GizmoTool {
    Q_DECLARE_TR_FUNCTIONS(PoseTool)

public:
    enum class Mode { Select, Move, Rotate, Aim };

    PoseTool(Document& document, const Stage& stage) : GizmoTool(document), m_stage(stage) {}

    void setMode(Mode mode);

    bool press(const Pointer& pointer) override;
    void decorate(Scene& scene, const Camera& camera) const override;
    QString hint() const override;

private:
    [[nodiscard]] const Handles& handlesOf(BoneIndex bone) const;
    [[nodiscard]] const IkHandle* selectedHandle() const;
    /// A lone selected bone that is not the end of a chain is turned directly. An end is turned through its goal.
    [[nodiscard]] std::optional<BoneIndex> boneToTurn() const;
    [[nodiscard]] std::optional<Gizmo::Placement> placement() const override;
    [[nodiscard]] std::vector<const IkHandle*> shownHandles() const;
    /// Each attached chain's last bone, and where it ends.
    [[nodiscard]] std::vector<std::pair<BoneIndex, Vec3>> chainEnds() const;
    [[nodiscard]] Vec3 aimPointOf(BoneIndex bone, const Camera& camera) const;

    bool pressGizmo(const Pointer& pointer);
    bool pressSwivel(const Pointer& pointer);
    bool pressHandle(const Pointer& pointer);
    bool pressChainEnd(const Pointer& pointer);
    bool pressToAim(const Pointer& pointer);
    void startMoving(const IkHandle& handle);

    const Stage& m_stage;
    Mode m_mode = Mode::Move;
};

} // namespace rigwright
