#include "widgets/window/start_page.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/window/recent_files.hpp"

#include <QFileInfo>
#include <QListWidget>

namespace rigwright {

StartPage::StartPage(QAction& open, QWidget* parent) : QWidget(parent), m_files(new QListWidget)
{
    auto* logo = new QLabel;
    logo->setPixmap(icon("rigwright").pixmap({56, 56}, devicePixelRatio()));
    QLabel* name = plainLabel(tr("Rigwright"));
    name->setStyleSheet("font-size: 26px; padding-left: 8px");
    m_files->setObjectName("startFiles");
    m_files->setFrameShape(QFrame::NoFrame);
    m_files->setCursor(Qt::PointingHandCursor);

    auto* card = new QWidget;
    card->setFixedSize(440, 420);
    QVBoxLayout* parts = column(card);
    parts->setSpacing(12);
    parts->addLayout(row({logo, name, nullptr}));
    parts->addWidget(hintLabel(tr("Open a rig, or drop one on this window, and it is mapped for you.\n"
                                  "FBX, BVH, glTF, GLB, VRM, Collada, .gcha and .rigw all open.")));
    parts->addLayout(row({pushButton(&open, tr("Open…"), true), nullptr}));
    parts->addWidget(m_files, 1);
    (new QVBoxLayout(this))->addWidget(card, 0, Qt::AlignCenter);

    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_files, signal, this,
                [this](const QListWidgetItem* item) { emit fileChosen(item->data(Qt::UserRole).toString()); });
}

void StartPage::showEvent(QShowEvent* event)
{
    const auto add = [this](const QString& file, const QString& iconName, const QString& caption) {
        auto* item = new QListWidgetItem(icon(iconName), caption, m_files);
        item->setData(Qt::UserRole, file);
        item->setToolTip(literalToolTip(file));
        item->setSizeHint({0, fontMetrics().height() + 10});
    };
    m_files->clear();
    const QStringList samples = sampleFiles();
    for (const QString& file : samples)
        add(file, "template", tr("Sample %1").arg(QFileInfo(file).baseName()));
    for (const QString& file : recentFiles())
        if (!samples.contains(file))
            add(file, "open", QFileInfo(file).fileName());
    QWidget::showEvent(event);
}

} // namespace rigwright
