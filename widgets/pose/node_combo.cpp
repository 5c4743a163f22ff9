#include "widgets/pose/node_combo.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"

namespace rigwright {

QComboBox* nodeCombo(Document& document, const char* name)
{
    QComboBox* box = comboBox(name);
    QObject::connect(box, &QComboBox::activated, &document,
                     [&document, box] { document.selectNodes({static_cast<NodeId>(box->currentData().toUInt())}); });
    return box;
}

void showNodes(QComboBox& box, const Mapping& mapping, const MappingNode* current, std::optional<NodeType> only)
{
    box.clear();
    box.setPlaceholderText(only ? QObject::tr("Choose a limb") : QObject::tr("Choose a part"));
    for (const MappingNode& node : mapping.nodes)
        if (node.extension && node.type == only.value_or(node.type))
            box.addItem(iconOf(useOf(node.type, limbOf(mapping, node).side)), toQt(node.name),
                        static_cast<uint>(node.id));
    box.setCurrentIndex(current ? box.findData(static_cast<uint>(current->id)) : -1);
}

} // namespace rigwright
