#pragma once

#include <QLabel>
#include <QTimer>

namespace rigwright {

/// A message that floats over the foot of its parent for as long as it takes to read. Clicks go through it.
class Toast : public QLabel {
    Q_OBJECT

public:
    explicit Toast(QWidget* parent);

    void announce(const QString& text, bool refusal);

private:
    QTimer m_timer;
};

} // namespace rigwright
