#pragma once

#include <QWidget>

namespace rigwright {

class Tasks;

/// The name and progress of background work, with a button to cancel it. It is hidden when there is none.
class TaskBar : public QWidget {
    Q_OBJECT

public:
    explicit TaskBar(Tasks& tasks, QWidget* parent = nullptr);
};

} // namespace rigwright
