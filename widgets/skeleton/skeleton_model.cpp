#include "widgets/skeleton/skeleton_model.hpp"

#include "core/base/find_by.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"
#include "widgets/skeleton/bone_commands.hpp"
#include "widgets/skeleton/bone_drag.hpp"

#include <QApplication>
#include <QFont>
#include <QPalette>

#include <algorithm>

namespace rigwright {
namespace {

bool sameTree(const Character& a, const Character& b)
{
    return a.options.startBone == b.options.startBone &&
           std::ranges::equal(a.skeleton, b.skeleton, {}, &Bone::parent, &Bone::parent);
}

const Pin* pinOn(const Character& character, BoneIndex bone)
{
    return findBy(character.detection.pins, bone, &Pin::bone);
}

/// Such as "mixamorig:" or "Character1_", if most bones have one. It would push their own names out of sight.
std::string sharedPrefix(const Skeleton& skeleton)
{
    constexpr std::size_t shortest = 4;
    const std::string& name = skeleton[static_cast<BoneIndex>(skeleton.size() / 2)].name;
    for (std::size_t length = name.size(); length-- > shortest;) {
        std::string prefix = name.substr(0, length);
        const auto sharing =
            std::ranges::count_if(skeleton, [&](const Bone& bone) { return bone.name.starts_with(prefix); });
        if (prefix.find_last_of(":_ -.") + 1 == length && sharing > 4 && 5 * sharing > 4 * std::ssize(skeleton))
            return prefix;
    }
    return {};
}

} // namespace

SkeletonModel::SkeletonModel(Document& document, QObject* parent)
    : QAbstractItemModel(parent), m_document(document), m_shown(document.snapshot())
{
    rebuild();
    connect(&document, &Document::changed, this, &SkeletonModel::followDocument);
}

void SkeletonModel::followDocument()
{
    if (sameTree(*m_shown, m_document.character())) {
        const auto before = std::exchange(m_shown, m_document.snapshot());
        for (const BoneIndex bone : m_rows.indices())
            if (m_rows[bone] && before->skeleton[bone].name != m_shown->skeleton[bone].name)
                emit dataChanged(indexOf(bone), indexOf(bone));
        emit statesChanged();
        return;
    }
    beginResetModel();
    m_shown = m_document.snapshot();
    rebuild();
    endResetModel();
}

void SkeletonModel::rebuild()
{
    m_hierarchy = Hierarchy(m_shown->skeleton);
    m_tops.assign(m_hierarchy.roots().begin(), m_hierarchy.roots().end());
    if (m_shown->options.startBone)
        m_tops = {*m_shown->options.startBone};
    m_sharedPrefix = sharedPrefix(m_shown->skeleton);
    m_rows = PerBone<std::optional<int>>(m_shown->skeleton.size());
    m_ids = PerBone<int>(m_shown->skeleton.size());
    const auto number = [&](std::span<const BoneIndex> siblings) {
        for (int place = 0; const BoneIndex bone : siblings)
            m_rows[bone] = place++;
    };
    number(m_tops);
    for (int id = 0; const BoneIndex bone : includedBones(*m_shown)) {
        m_ids[bone] = id++;
        number(m_hierarchy.children(bone));
    }
}

BoneIndex SkeletonModel::boneAt(const QModelIndex& index)
{
    return static_cast<BoneIndex>(index.internalId());
}

QModelIndex SkeletonModel::indexOf(BoneIndex bone, int column) const
{
    return m_rows.contains(bone) && m_rows[bone] ? createIndex(*m_rows[bone], column, toSize(bone)) : QModelIndex();
}

std::span<const BoneIndex> SkeletonModel::childrenAt(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return m_tops;
    return parent.column() == NameColumn ? m_hierarchy.children(boneAt(parent)) : std::span<const BoneIndex>();
}

QModelIndex SkeletonModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? indexOf(childrenAt(parent)[row], column) : QModelIndex();
}

QModelIndex SkeletonModel::parent(const QModelIndex& child) const
{
    const auto above = child.isValid() ? m_shown->skeleton[boneAt(child)].parent : std::nullopt;
    return above ? indexOf(*above) : QModelIndex();
}

int SkeletonModel::rowCount(const QModelIndex& parent) const
{
    return static_cast<int>(childrenAt(parent).size());
}

int SkeletonModel::columnCount(const QModelIndex&) const
{
    return ColumnCount;
}

QVariant SkeletonModel::data(const QModelIndex& index, int role) const
{
    const BoneIndex bone = boneAt(index);
    if (!index.isValid() || !m_document.uses().contains(bone))
        return {};
    const bool name = index.column() == NameColumn;
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return name ? toQt(m_shown->skeleton[bone].name) : QString::number(m_ids[bone]);
    case Qt::DecorationRole:
        return name ? QVariant(iconOf(m_document.uses()[bone])) : QVariant();
    case Qt::ToolTipRole:
        return literalToolTip(description(bone));
    case Qt::ForegroundRole:
        return name && (m_document.uses()[bone].node || m_document.uses()[bone].roll)
                   ? QVariant()
                   : QApplication::palette().placeholderText();
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (name ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    case Qt::FontRole: {
        QFont font;
        font.setBold(name && pinOn(*m_shown, bone) != nullptr);
        return font;
    }
    case ShortNameRole: {
        const std::string& whole = m_shown->skeleton[bone].name;
        const bool shares = !m_sharedPrefix.empty() && whole.starts_with(m_sharedPrefix);
        return toQt(shares ? "…" + whole.substr(m_sharedPrefix.size()) : whole);
    }
    case LockedRole:
        return m_shown->boneSettings[bone].flags.locked;
    case HiddenRole:
        return m_shown->boneSettings[bone].flags.hidden;
    default:
        return {};
    }
}

bool SkeletonModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    return role == Qt::EditRole && flags(index).testFlag(Qt::ItemIsEditable) &&
           renameBoneIn(m_document, boneAt(index), value.toString().trimmed().toStdString());
}

QString SkeletonModel::description(BoneIndex bone) const
{
    const BoneUse& use = m_document.uses()[bone];
    QStringList lines{toQt(m_shown->skeleton[bone].name), titleOf(use.state)};
    if (const MappingNode* node = use.node ? findNode(m_shown->mapping, *use.node) : nullptr)
        lines.back() += ": " + toQt(node->name);
    if (use.roll)
        lines << tr("Roll bone, left out of IK");
    if (const Pin* pin = pinOn(*m_shown, bone))
        lines << tr("Pinned: %1").arg(titleOf(*pin));
    for (const DetachedPart& part : m_shown->mapping.detachedParts)
        if (part.bone == bone)
            lines << tr("Detached; follows the end of %1").arg(toQt(findNode(m_shown->mapping, part.limb)->name));
    return lines.join('\n');
}

QVariant SkeletonModel::headerData(int section, Qt::Orientation, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    return section == NameColumn ? tr("Bone") : tr("Id");
}

Qt::ItemFlags SkeletonModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    Qt::ItemFlags all = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled;
    return all.setFlag(Qt::ItemIsEditable, index.column() == NameColumn);
}

QStringList SkeletonModel::mimeTypes() const
{
    return {BoneDrag::mimeType};
}

QMimeData* SkeletonModel::mimeData(const QModelIndexList& indexes) const
{
    std::vector<BoneIndex> bones;
    for (const QModelIndex& index : indexes)
        if (index.column() == NameColumn)
            bones.push_back(boneAt(index));
    return new BoneDrag(m_document, std::move(bones));
}

bool SkeletonModel::canDropMimeData(const QMimeData* data, Qt::DropAction, int, int, const QModelIndex&) const
{
    return !BoneDrag::bonesIn(data, m_document).empty();
}

} // namespace rigwright
