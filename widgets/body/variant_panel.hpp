#pragma once

#include "widgets/common/controls.hpp"
#include "widgets/common/panel.hpp"

class QComboBox;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace rigwright {

class Stage;

/// Groups of meshes that are all worn, or of which one is picked.
class VariantPanel : public Panel {
    Q_OBJECT

public:
    VariantPanel(Document& document, Stage& stage);

protected:
    void refresh() override;

private:
    void connectEdits();
    /// Of the group that is showing, if there is one.
    void change(const QString& label, const std::function<Status(Character&)>& edit);
    void takeMember(const QTreeWidgetItem& item);
    void showMembers(const VariantGroup& group);

    std::size_t m_current = 0;
    QComboBox* m_groups;
    QLineEdit* m_name;
    QComboBox* m_mode;
    QTreeWidget* m_members;
    QAction* m_add;
    QAction* m_remove;
    QWidget* m_details;
    QComboBox* m_suggested = comboBox("suggestedGroups");
    QWidget* m_offer = new QWidget;
};

} // namespace rigwright
