#pragma once

#include "widgets/common/panel.hpp"

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace rigwright {

class Form;

/// One chain of the selected node: its two ends and its IK plane.
class ChainEditor : public Panel {
    Q_OBJECT

public:
    ChainEditor(Document& document, ChainRole role, QWidget* parent = nullptr);

signals:
    void pickRequested(rigwright::NodeId node, rigwright::ChainRole role);

protected:
    void refresh() override;

private:
    void edit(const QString& label, const std::function<Status(Character&, NodeId)>& change);
    void takeEnd(const QComboBox& changed);
    void takeNormal();

    ChainRole m_role;
    QLabel* m_heading;
    Form* m_form;
    QComboBox* m_first;
    QComboBox* m_last;
    std::array<QDoubleSpinBox*, 3> m_normal{};
    QAction* m_clear;
};

} // namespace rigwright
