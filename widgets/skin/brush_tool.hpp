#pragma once

#include "core/skin/weight_brush.hpp"
#include "widgets/viewport/viewport_tool.hpp"

namespace rigwright {

class CapsuleTool;
class Document;
class Stage;

/// Paints weights on the skin as it is posed. A stroke shows as it goes, and is one undo step.
class BrushTool : public ViewportTool {
public:
    /// The capsule tool lends its heat map.
    BrushTool(Document& document, const Stage& stage, const CapsuleTool& capsules)
        : m_document(document), m_stage(stage), m_capsules(capsules)
    {
    }

    WeightBrush brush;
    double radius = 0.03; ///< As a share of the character's size.

    /// Call it when the stage has changed.
    void forgetSkin();

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void hover(const Pointer& pointer) override;
    bool cancel() override;
    void decorate(Scene& scene, const Camera& camera) const override;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] std::optional<VertexPlace> vertexAt(const Camera& camera, QPointF pixel);

    Document& m_document;
    const Stage& m_stage;
    const CapsuleTool& m_capsules;
    std::optional<ShownSkin> m_skin; ///< Held through a stroke, or the skin would move away under the brush.
    std::optional<WeightStroke> m_stroke;
    std::optional<Vec3> m_centre;
    QPointF m_lastPixel;
};

} // namespace rigwright
