#pragma once

#include <QLabel>
#include <QTimer>

namespace rigwright {

/// A message that floats over the foot of `anchor` for as long as it takes to read. Clicks go through it.
class Toast : public QLabel {
    Q_OBJECT

public:
    Toast(QWidget& anchor, QWidget* parent);

    void announce(const QString& text, bool refusal);
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    const QWidget& m_anchor;
    QTimer m_timer;
};

} // namespace rigwright
