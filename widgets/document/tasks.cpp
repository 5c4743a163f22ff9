#include "widgets/document/tasks.hpp"

#include <QPointer>

namespace rigwright {

Tasks::~Tasks()
{
    cancelAll();
    m_pool.waitForDone();
}

void Tasks::start(const QString& label, QObject* owner, std::function<Sequel(const Progress&)> work)
{
    const auto task = std::make_shared<Task>();
    task->label = label;
    m_running.push_back(task);
    m_pool.start([this, task, owner = QPointer(owner), work = std::move(work)] {
        const Sequel sequel =
            work(Progress([&](double share) { task->share = share; }, [&] { return task->stopped.load(); }));
        const auto finish = [this, task, owner, sequel] {
            std::erase(m_running, task);
            emit countChanged();
            if (sequel && owner && !task->stopped)
                sequel();
        };
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    });
    emit countChanged();
}

void Tasks::cancelAll()
{
    for (const auto& task : m_running)
        task->stopped = true;
}

QString Tasks::label() const
{
    return m_running.empty() ? QString() : m_running.front()->label;
}

double Tasks::shareDone() const
{
    double share = 0;
    for (const auto& task : m_running)
        share += task->share / static_cast<double>(m_running.size());
    return share;
}

} // namespace rigwright
