#pragma once

#include "widgets/common/panel.hpp"

class QLabel;
class QToolButton;
class QTreeWidget;

namespace rigwright {

/// The blend shapes by group, with a slider for each weight.
class BlendShapePanel : public Panel {
    Q_OBJECT

public:
    explicit BlendShapePanel(Document& document);

protected:
    void refresh() override;

private:
    void rebuild(const std::vector<BlendShapeGroup>& groups);
    void removeGroup();

    QTreeWidget* m_list;
    QToolButton* m_add;
    QAction* m_remove;
    QLabel* m_empty;
    std::vector<BlendShapeGroup> m_listed; ///< What has rows, with the weights at 0.
};

} // namespace rigwright
