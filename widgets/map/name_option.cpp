#include "widgets/map/name_option.hpp"

#include "core/rig/bone_editing.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"

#include <QLineEdit>

namespace rigwright {

NameOption::NameOption(Document& document, QWidget* parent) : Panel(document, parent), m_name(new QLineEdit)
{
    m_name->setObjectName("characterName");
    m_name->setAccessibleName(tr("Character name"));
    m_name->setToolTip(tr("What the character is called inside exported files."));

    QVBoxLayout* layout = column(this);
    layout->setSpacing(6);
    layout->addWidget(headingLabel(tr("Name")));
    layout->addWidget(m_name);

    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        if (!m_name->isModified())
            return;
        m_name->setModified(false);
        const std::string name = m_name->text().simplified().toStdString();
        this->document().edit(tr("Rename Character"), [&](Character& edited) { return renameCharacter(edited, name); });
        requestRefresh();
    });
}

void NameOption::refresh()
{
    if (!m_name->isModified())
        m_name->setText(toQt(character().name));
}

} // namespace rigwright
