#pragma once

#include "widgets/common/panel.hpp"

class QTreeWidget;
class QTreeWidgetItem;

namespace rigwright {

/// The bones in and beside the selected node's chains, with boxes to exclude each from IK and to give it roll.
class IkUseList : public Panel {
    Q_OBJECT

public:
    explicit IkUseList(Document& document, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void takeCheck(const QTreeWidgetItem* item, int column);

    QTreeWidget* m_list;
};

} // namespace rigwright
