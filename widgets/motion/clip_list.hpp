#pragma once

#include "widgets/motion/clip_panel.hpp"

class QLabel;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace rigwright {

/// Every clip, with those that could not be made. It takes dropped files.
class ClipList : public ClipPanel {
    Q_OBJECT

public:
    explicit ClipList(ClipActions& clips);

protected:
    void refresh() override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void showClip(QTreeWidgetItem& item, const std::string& name) const;
    void rename(const QTreeWidgetItem& item);

    QTreeWidget* m_list;
    QWidget* m_empty;
    QLabel* m_problem;
    QPushButton* m_relink;
};

} // namespace rigwright
