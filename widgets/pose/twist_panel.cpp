#include "widgets/pose/twist_panel.hpp"

#include "core/rig/twist_bones.hpp"
#include "widgets/common/controls.hpp"

namespace rigwright {

TwistPanel::TwistPanel(Document& document)
    : Panel(document),
      add(makeAction(this,
                     {"addTwistBones",
                      tr("Add T&wist Bones"),
                      "add-bone",
                      {},
                      tr("New roll bones that take the limb's skin by degrees, on both sides.")},
                     [this] { addBones(); })),
      m_where(comboBox("twistWhere")),
      m_count(numberBox({"twistCount", 1, mostTwistBones, 0, 1, tr(" each")}))
{
    m_where->addItems({tr("Arms and legs"), tr("Selected bones")});
    m_where->setToolTip(tr("Segments that have a roll bone are left alone."));
    m_count->setToolTip(tr("How many twist bones a segment gets"));
    m_count->setValue(2);
    QVBoxLayout* layout = column(this);
    layout->setSpacing(4);
    layout->addLayout(row({m_where, m_count}));
    layout->addWidget(pushButton(add, tr("Add Twist Bones")));
}

void TwistPanel::addBones()
{
    const std::vector<BoneIndex> segments =
        m_where->currentIndex() == 0 ? segmentsWithoutTwist(character()) : document().selection().bones;
    document().edit(tr("Add Twist Bones"), [&](Character& edited) {
        return addTwistBones(edited, segments, static_cast<int>(m_count->value()));
    });
}

void TwistPanel::refresh()
{
    m_where->setEnabled(!document().selection().bones.empty());
    if (!m_where->isEnabled())
        m_where->setCurrentIndex(0);
}

} // namespace rigwright
