#include "widgets/window/task_bar.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/document/tasks.hpp"

#include <QProgressBar>
#include <QTimer>

namespace rigwright {

TaskBar::TaskBar(Tasks& tasks, QWidget* parent) : QWidget(parent)
{
    QLabel* label = plainLabel();
    auto* bar = new QProgressBar;
    bar->setFixedSize(160, 12);
    bar->setTextVisible(false);
    QAction* cancel = makeAction(this, {"cancelTasks", tr("Cancel"), "close"}, [&tasks] { tasks.cancelAll(); });
    setLayout(row({label, bar, toolButton(cancel, Qt::ToolButtonTextBesideIcon)}));

    auto* poll = new QTimer(this);
    poll->setInterval(std::chrono::milliseconds(80));
    const auto refresh = [this, &tasks, label, bar, poll] {
        const std::size_t count = tasks.count();
        label->setText(count > 1 ? tr("%1 and %2 more").arg(tasks.label(), QString::number(count - 1)) : tasks.label());
        bar->setValue(qRound(100 * tasks.shareDone()));
        setVisible(count > 0);
        if (count > 0)
            poll->start();
        else
            poll->stop();
    };
    connect(poll, &QTimer::timeout, this, refresh);
    connect(&tasks, &Tasks::countChanged, this, refresh);
    refresh();
}

} // namespace rigwright
