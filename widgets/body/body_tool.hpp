#pragma once

#include "core/body/perception.hpp"
#include "core/body/posed_shapes.hpp"
#include "widgets/viewport/gizmo.hpp"

#include <QCoreApplication>

namespace rigwright {

class Document;
class Simulation;
class Stage;

/// What the Body workspace draws. None of it is saved.
struct BodyView {
    std::optional<BodyLayer> layer; ///< Unset, the skin alone.
    bool bodies = true;
    bool allLimits = false; ///< The selected joints' are always drawn.
    bool perceptionBox = false;
    bool voxels = false;
};

/// Moves, turns and scales the selected shapes; while the ragdoll runs, drags and pushes it instead.
class BodyTool : public ViewportTool {
    Q_DECLARE_TR_FUNCTIONS(BodyTool)

public:
    BodyTool(Document& document, Stage& stage, Simulation& simulation)
        : m_document(document), m_stage(stage), m_simulation(simulation)
    {
    }

    [[nodiscard]] BodyView& view() { return m_view; }
    /// Unset, it only selects.
    void setMode(std::optional<Gizmo::Mode> mode) { m_mode = mode; }

    std::vector<BoneIndex> bonesAlong(const Ray& ray) const override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void hover(const Pointer& pointer) override;
    bool cancel() override;
    void decorate(Scene& scene, const Camera& camera) const override;
    QString hint() const override;

private:
    [[nodiscard]] std::vector<PosedShape> shapes() const;
    [[nodiscard]] std::vector<PosedShape> selectedShapes() const;
    [[nodiscard]] std::optional<Gizmo::Placement> placement() const;
    bool pressRagdoll(const Pointer& pointer);
    void drawPerception(Scene& scene) const;

    struct Perceived {
        std::shared_ptr<const Character> of;
        PerceptionBox box;
        Voxels voxels;
    };

    Document& m_document;
    Stage& m_stage;
    Simulation& m_simulation;
    BodyView m_view;
    std::optional<Gizmo::Mode> m_mode = Gizmo::Mode::Move;
    Gizmo m_gizmo;
    std::vector<PosedShape> m_dragged; ///< As the drag found them.
    std::optional<Vec3> m_held;        ///< Where the ragdoll was taken hold of.
    mutable Perceived m_perceived;
};

} // namespace rigwright
