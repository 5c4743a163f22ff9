#pragma once

#include "render/skin_display.hpp"
#include "widgets/viewport/gizmo.hpp"

namespace rigwright {

class Document;
class Stage;

/// Shows the weights as a heat map, and sizes the selected bones' capsules by their handles.
class CapsuleTool : public ViewportTool {
public:
    enum class Part { Outer, Inner, Cap };

    struct Handle {
        BoneIndex bone{};
        FalloffEnd BoneSkinning::*end = nullptr;
        Part part = Part::Outer;
        Vec3 position; ///< In character space.
        Vec3 stretch;  ///< How far it moves when its value grows by 1.
    };

    CapsuleTool(Document& document, const Stage& stage) : m_document(document), m_stage(stage) {}

    void showHeatMap(bool shown) { m_heatMapShown = shown; }
    /// Shows the weights of the selected bones, if the heat map is on.
    void paintHeat(Scene& scene) const;
    [[nodiscard]] std::vector<Handle> handles(const Camera& camera) const;

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void hover(const Pointer& pointer) override;
    bool cancel() override;
    void decorate(Scene& scene, const Camera& camera) const override;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] std::optional<Handle> handleAt(const Pointer& pointer) const;
    [[nodiscard]] bool isSelected(BoneIndex bone) const;

    Document& m_document;
    const Stage& m_stage;
    Gizmo m_gizmo;
    std::optional<Handle> m_held; ///< As it was when the drag began.
    std::optional<Handle> m_lit;
    bool m_heatMapShown = true;

    mutable Paint m_paint;
    mutable std::vector<Mesh> m_paintedMeshes;
    mutable std::vector<BoneIndex> m_paintedBones;
};

} // namespace rigwright
