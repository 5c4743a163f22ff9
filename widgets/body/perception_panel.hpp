#pragma once

#include "widgets/common/panel.hpp"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;

namespace rigwright {

class Viewport;
struct BodyView;

/// The box, or the mesh, that the others in a crowd take the character for.
class PerceptionPanel : public Panel {
    Q_OBJECT

public:
    PerceptionPanel(Document& document, BodyView& view, Viewport& viewport);

protected:
    void refresh() override;

private:
    using Row = std::array<QDoubleSpinBox*, 3>;

    Row makeRow(const QString& name, double least, Vec3 PerceptionBox::*member);
    /// Also shows the box, so that the edit is seen.
    void change(const QString& label, const std::function<void(Perception&)>& edit);

    QCheckBox* m_showBox;
    Row m_extents;
    Row m_offset;
    QComboBox* m_mesh;
    QDoubleSpinBox* m_voxels;
};

} // namespace rigwright
