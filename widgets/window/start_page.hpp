#pragma once

#include <QWidget>

class QListWidget;

namespace rigwright {

/// What the window shows when no character is open: a way to open one, the samples and the recent files.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(QAction& open, QWidget* parent = nullptr);

signals:
    void fileChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QListWidget* m_files;
};

} // namespace rigwright
