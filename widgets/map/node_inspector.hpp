#pragma once

#include "widgets/common/panel.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace rigwright {

class Form;
class ChainEditor;
class IkUseList;

/// Edits the selected node: name, kind, side, twin, chains, planes and roll bones.
class NodeInspector : public Panel {
    Q_OBJECT

public:
    explicit NodeInspector(Document& document, QWidget* parent = nullptr);

signals:
    void pickRequested(rigwright::NodeId node, rigwright::ChainRole role);

protected:
    void refresh() override;

private:
    void connectEdits();
    void edit(const QString& label, const std::function<Status(Mapping&, NodeId)>& change);
    void showNode(const MappingNode& node);
    void showTwins(const MappingNode& node);

    std::optional<NodeId> m_shown; ///< A name being typed belongs to this node, even if a click has selected another.
    QLabel* m_empty;
    QWidget* m_details;
    QLabel* m_heading;
    QLabel* m_verdict;
    Form* m_form;
    QLineEdit* m_name;
    QComboBox* m_kind;
    QComboBox* m_side;
    QComboBox* m_twin;
    ChainEditor* m_auxiliary;
    IkUseList* m_ikUse;
    QPushButton* m_pin;
};

} // namespace rigwright
