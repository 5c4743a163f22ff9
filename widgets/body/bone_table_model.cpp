#include "widgets/body/bone_table_model.hpp"

#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/document.hpp"

#include <QGuiApplication>
#include <QPalette>

#include <algorithm>

namespace rigwright {
namespace {

bool isEnabled(const Column& column, const Character& character, BoneIndex bone)
{
    return !column.enabled || column.enabled(character, bone);
}

QString warningOf(const Column& column, const Character& character, BoneIndex bone)
{
    return column.warning && isEnabled(column, character, bone) ? column.warning(character, bone) : QString();
}

QVariant inkOf(const Column& column, const Character& character, BoneIndex bone)
{
    if (!isEnabled(column, character, bone))
        return QGuiApplication::palette().color(QPalette::Disabled, QPalette::Text);
    return warningOf(column, character, bone).isEmpty() ? QVariant() : warningColour();
}

} // namespace

BoneTableModel::BoneTableModel(Document& document, std::vector<Column> columns, QObject* parent)
    : QAbstractTableModel(parent), m_document(document)
{
    m_columns = {
        {.title = tr("Id"),
         .kind = CellKind::Text,
         .get = [this](const Character&, BoneIndex bone) { return QVariant(m_ids[bone]); }},
        {.title = tr("Bone Name"), .kind = CellKind::Text, .get = [](const Character& character, BoneIndex bone) {
             return QVariant(toQt(character.skeleton[bone].name));
         }}};
    std::ranges::move(columns, std::back_inserter(m_columns));
    connect(&document, &Document::changed, this, &BoneTableModel::followDocument);
    followDocument();
}

void BoneTableModel::followDocument()
{
    std::vector<BoneIndex> bones = includedBones(m_document.character());
    if (bones == m_bones) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    m_bones = std::move(bones);
    m_ids.resize(m_document.character().skeleton.size());
    for (int id = 0; const BoneIndex bone : m_bones)
        m_ids[bone] = id++;
    endResetModel();
}

Status BoneTableModel::setCell(Character& character, const Entry& entry) const
{
    const Column& property = column(entry.cell.column());
    const BoneIndex bone = boneAt(entry.cell.row());
    // What is pasted back as it was copied must not count as typed, or it would turn Auto Size off.
    if (!property.set || !isEnabled(property, character, bone) ||
        property.fullText(property.get(character, bone)) == entry.text)
        return {};
    Status done = property.parse(entry.text).and_then([&](const QVariant& value) {
        return property.set(character, bone, value);
    });
    if (!done)
        done.error().place = "bone '" + character.skeleton[bone].name + '\'';
    return done;
}

bool BoneTableModel::setCells(const QString& label, std::vector<Entry> entries)
{
    // Toggles and then the shape come first, since they decide which other cells are enabled.
    std::ranges::stable_sort(entries, {}, [this](const Entry& entry) {
        const CellKind kind = column(entry.cell.column()).kind;
        return std::tuple(kind != CellKind::Toggle, kind != CellKind::Choice, entry.cell.column());
    });
    return m_document.edit(label, [&](Character& character) {
        // A lower limit may be allowed only once the upper has moved, so what is refused gets a second turn.
        std::vector<const Entry*> refused;
        for (const Entry& entry : entries)
            if (!setCell(character, entry))
                refused.push_back(&entry);
        for (const Entry* entry : refused)
            if (Status done = setCell(character, *entry); !done)
                return done;
        return Status();
    });
}

int BoneTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_bones.size());
}

int BoneTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant BoneTableModel::data(const QModelIndex& index, int role) const
{
    const Character& character = m_document.character();
    // Views may ask between a change of the skeleton and the reset that follows it.
    if (!index.isValid() || !character.skeleton.contains(boneAt(index.row())))
        return {};
    const Column& property = column(index.column());
    const BoneIndex bone = boneAt(index.row());
    const auto value = [&] { return property.get(character, bone); };
    switch (role) {
    case valueRole:
        return value();
    case Qt::DisplayRole:
        return property.shortText(value());
    case Qt::EditRole:
        return property.fullText(value());
    case Qt::CheckStateRole:
        return property.kind == CellKind::Toggle ? QVariant(value().toBool() ? Qt::Checked : Qt::Unchecked)
                                                 : QVariant();
    case Qt::DecorationRole:
        if (property.kind == CellKind::Colour && value() != noColour)
            return QColor(value().toUInt());
        return index.column() == nameColumn ? QVariant(iconOf(m_document.uses()[bone])) : QVariant();
    case Qt::ForegroundRole:
        return inkOf(property, character, bone);
    case Qt::TextAlignmentRole:
        return QVariant(Qt::AlignVCenter | (property.kind == CellKind::Number ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ToolTipRole: {
        const QString said =
            property.fullText(value()) + ' ' + property.unit + '\n' + warningOf(property, character, bone);
        return literalToolTip((toQt(character.skeleton[bone].name) + ", " + property.name() + ": " + said).trimmed());
    }
    default:
        return {};
    }
}

QVariant BoneTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    return role == Qt::DisplayRole ? column(section).title : column(section).tip;
}

Qt::ItemFlags BoneTableModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    constexpr Qt::ItemFlags shown = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    const Character& character = m_document.character();
    const Column& property = column(index.column());
    const BoneIndex bone = boneAt(index.row());
    if (!property.set || !character.skeleton.contains(bone) || !isEnabled(property, character, bone))
        return shown;
    return shown | (property.kind == CellKind::Toggle ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

} // namespace rigwright
