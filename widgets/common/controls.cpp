#include "widgets/common/controls.hpp"

#include "widgets/common/icons.hpp"

#include <QApplication>
#include <QScrollArea>
#include <QWheelEvent>

namespace rigwright {
namespace {

template <class Control>
class WheelSafe : public Control {
public:
    explicit WheelSafe(const QString& name)
    {
        this->setObjectName(name);
        this->setFocusPolicy(Qt::StrongFocus);
        this->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        this->setMinimumWidth(48);
    }

protected:
    void wheelEvent(QWheelEvent* event) override
    {
        if (this->hasFocus())
            Control::wheelEvent(event);
        else
            event->ignore();
    }
};

QLabel* labelWithRole(const QString& text, const char* role)
{
    QLabel* label = plainLabel(text);
    label->setProperty("role", role);
    return label;
}

} // namespace

QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run)
{
    auto* action = new QAction(spec.text, owner);
    action->setObjectName(spec.name);
    if (!spec.icon.isEmpty())
        action->setIcon(icon(spec.icon));
    action->setShortcut(spec.shortcut);
    action->setStatusTip(spec.tip);
    const QString keys = spec.shortcut.isEmpty() ? "" : " (" + spec.shortcut.toString(QKeySequence::NativeText) + ')';
    action->setToolTip(action->toolTip() + keys + (spec.tip.isEmpty() ? "" : '\n' + spec.tip));
    QObject::connect(action, &QAction::triggered, owner, run);
    return action;
}

QAction* makeSeparator(QObject* owner)
{
    auto* separator = new QAction(owner);
    separator->setSeparator(true);
    return separator;
}

QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style)
{
    auto* button = new QToolButton;
    button->setObjectName(action->objectName());
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* pushButton(QAction* action, const QString& text, bool primary)
{
    auto* button = new QPushButton(text);
    button->setObjectName(action->objectName());
    button->setProperty("primary", primary);
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    button->setCheckable(action->isCheckable());
    QObject::connect(action, &QAction::changed, button, [action, button] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(action->toolTip());
        button->setChecked(action->isChecked());
    });
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* hintLabel(const QString& text)
{
    QLabel* label = labelWithRole(text, "hint");
    label->setWordWrap(true);
    label->setMinimumWidth(48); // A long name has nowhere to wrap, and would widen the panel.
    return label;
}

QLabel* headingLabel(const QString& text)
{
    return labelWithRole(text, "heading");
}

QComboBox* comboBox(const QString& name)
{
    auto* box = new WheelSafe<QComboBox>(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(24);
    return box;
}

QDoubleSpinBox* numberBox(const NumberSpec& spec)
{
    auto* box = new WheelSafe<QDoubleSpinBox>(spec.name);
    box->setDecimals(spec.decimals);
    box->setRange(spec.least, spec.most);
    box->setSingleStep(spec.step);
    box->setSuffix(spec.suffix);
    box->setKeyboardTracking(false);
    return box;
}

void showValue(QDoubleSpinBox* box, double value)
{
    const QSignalBlocker quiet(box);
    box->setValue(value);
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int margin)
{
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(3);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch();
    }
    return layout;
}

QVBoxLayout* column(QWidget* owner)
{
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    return layout;
}

QWidget* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

QMessageBox::StandardButton ask(QWidget* parent, const Question& question)
{
    QMessageBox box(question.icon, QApplication::applicationName(), {}, question.buttons, parent);
    // The informative text has no plain setting, so the detail joins the main text.
    box.setTextFormat(Qt::PlainText);
    box.setText(question.detail.isEmpty() ? question.text : question.text + "\n\n" + question.detail);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void allowUnless(QAction* action, const QString& obstacle)
{
    if (!action->property("usualTip").isValid())
        action->setProperty("usualTip", action->toolTip());
    action->setToolTip(action->property("usualTip").toString() + (obstacle.isEmpty() ? "" : '\n' + obstacle));
    action->setEnabled(obstacle.isEmpty());
}

void enableIf(QAction* action, bool possible, const QString& otherwise)
{
    allowUnless(action, possible ? QString() : otherwise);
}

} // namespace rigwright
