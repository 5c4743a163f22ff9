#pragma once

#include "widgets/motion/clip_panel.hpp"
#include "widgets/motion/clip_summaries.hpp"

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace rigwright {

/// Every clip, with those that could not be made. It takes dropped files and folders.
class ClipList : public ClipPanel {
    Q_OBJECT

public:
    /// While `wide` is checked, it shows every column.
    ClipList(ClipActions& clips, QAction* wide);

protected:
    void refresh() override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum Column { Name, Length, Speed, Turn, Loops, Slide, Penetration, Light };

    void connectList();
    void sortBy(int column);
    /// Those that the search finds, in the order chosen.
    [[nodiscard]] std::vector<std::string> shownNames() const;
    [[nodiscard]] const ClipSummary* summaryOf(const std::string& name) const;
    void showClip(QTreeWidgetItem& item, const std::string& name) const;
    static void showSummary(QTreeWidgetItem& item, const ClipSummary* summary);
    void rename(const QTreeWidgetItem& item);

    ClipSummaries m_summaries;
    QAction* m_wide;
    std::optional<Column> m_sorted; ///< Unset for the order in which they were added.
    Qt::SortOrder m_order = Qt::AscendingOrder;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QWidget* m_empty;
    QLabel* m_problem;
    QPushButton* m_relink;
};

} // namespace rigwright
