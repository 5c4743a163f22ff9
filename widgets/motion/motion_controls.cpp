#include "widgets/motion/motion_controls.hpp"

namespace rigwright {

void enableUnless(QAction& action, const QString& obstacle)
{
    constexpr const char* ownTip = "tipWhenEnabled";
    if (!action.property(ownTip).isValid())
        action.setProperty(ownTip, action.toolTip());
    action.setEnabled(obstacle.isEmpty());
    action.setToolTip(action.property(ownTip).toString() + (obstacle.isEmpty() ? "" : '\n' + obstacle));
}

QPushButton* actionButton(QAction* action, const QString& text, bool primary)
{
    QPushButton* button = pushButton(action, text, primary);
    QObject::connect(action, &QAction::changed, button, [action, button] { button->setToolTip(action->toolTip()); });
    return button;
}

QCheckBox* tickBox(const QString& name, const QString& text, const QString& tip)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    return withTip(box, tip);
}

QVBoxLayout* pageLayout(QWidget* page)
{
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->setSpacing(5);
    return layout;
}

} // namespace rigwright
