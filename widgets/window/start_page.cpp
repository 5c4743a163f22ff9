#include "widgets/window/start_page.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/window/recent_files.hpp"

#include <QFileInfo>
#include <QListWidget>

namespace rigwright {

StartPage::StartPage(const QList<QAction*>& waysToBegin, QWidget* parent)
    : QWidget(parent), m_samples(makeFileList("startSamples")), m_recent(makeFileList("startRecent"))
{
    auto* logo = new QLabel;
    logo->setPixmap(icon("rigwright").pixmap({56, 56}, devicePixelRatio()));
    QLabel* name = plainLabel(tr("Rigwright"));
    name->setStyleSheet("font-size: 26px; padding-left: 8px");
    QHBoxLayout* ways = row({});
    ways->setSpacing(8);
    for (QAction* action : waysToBegin)
        ways->addWidget(pushButton(action, action->text().remove('&'), action == waysToBegin.front()));
    ways->addStretch();
    auto* files = new QGridLayout;
    files->addWidget(headingLabel(tr("Samples")), 0, 0);
    files->addWidget(headingLabel(tr("Recent")), 0, 1);
    files->addWidget(m_samples, 1, 0);
    files->addWidget(m_recent, 1, 1);
    files->setColumnStretch(0, 1);
    files->setColumnStretch(1, 2);

    auto* card = new QWidget;
    card->setFixedSize(600, 480);
    QVBoxLayout* parts = column(card);
    parts->setSpacing(12);
    parts->addLayout(row({logo, name, nullptr}));
    parts->addWidget(hintLabel(tr("Open a rig, or drop one on this window, and it is mapped for you.\n"
                                  "FBX, BVH, glTF, VRM, Collada, H-Anim, SVG sketches, .gcha and .rigw all open.")));
    parts->addLayout(ways);
    parts->addLayout(files, 1);
    parts->addWidget(hintLabel(tr("Ctrl+P finds any command, and F1 lists the keys.")));
    (new QVBoxLayout(this))->addWidget(card, 0, Qt::AlignCenter);
}

QListWidget* StartPage::makeFileList(const QString& name)
{
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setFrameShape(QFrame::NoFrame);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setCursor(Qt::PointingHandCursor);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(list, signal, this, [this](const QListWidgetItem* item) {
            if (const QVariant file = item->data(Qt::UserRole); file.isValid())
                emit fileChosen(file.toString());
        });
    return list;
}

void StartPage::showEvent(QShowEvent* event)
{
    const auto add = [this](QListWidget* list, const QString& file, const QString& iconName, const QString& caption) {
        auto* item = new QListWidgetItem(icon(iconName), caption, list);
        item->setData(Qt::UserRole, file);
        item->setToolTip(literalToolTip(file));
        item->setSizeHint({0, fontMetrics().height() + 10});
    };
    m_samples->clear();
    m_recent->clear();
    const QStringList samples = sampleFiles();
    for (const QString& file : samples)
        add(m_samples, file, "template", tr("Sample %1").arg(QFileInfo(file).baseName()));
    for (const QString& file : recentFiles())
        if (!samples.contains(file))
            add(m_recent, file, "open", QFileInfo(file).fileName());
    if (m_recent->count() == 0)
        (new QListWidgetItem(tr("Files that you open are listed here."), m_recent))->setFlags(Qt::NoItemFlags);
    QWidget::showEvent(event);
}

} // namespace rigwright
