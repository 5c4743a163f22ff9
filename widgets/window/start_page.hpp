#pragma once

#include <QWidget>

class QListWidget;

namespace rigwright {

/// What the window shows when no character is open: the ways to begin, the samples and the recent files.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(const QList<QAction*>& waysToBegin, QWidget* parent = nullptr);

signals:
    void fileChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QListWidget* makeFileList(const QString& name);

    QListWidget* m_samples;
    QListWidget* m_recent;
};

} // namespace rigwright
