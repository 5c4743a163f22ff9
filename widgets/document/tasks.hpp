#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <memory>

namespace rigwright {

/// Runs long work off the UI thread, where it can report progress and be cancelled.
class Tasks : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    /// Cancels what is running, and waits for it.
    ~Tasks() override;

    /// `work` takes a `Progress` on another thread and returns a `Result`. `done` gets that on this thread, unless
    /// the work was cancelled or `owner` has been destroyed.
    template <class Work, class Done>
    void run(const QString& label, QObject* owner, Work work, Done done)
    {
        using Outcome = std::invoke_result_t<Work, const Progress&>;
        start(label, owner, [work = std::move(work), done = std::move(done)](const Progress& progress) -> Sequel {
            auto outcome = std::make_shared<Outcome>(cancellation());
            try {
                *outcome = work(progress);
            } catch (const std::bad_alloc&) {
                *outcome = refusal("there is not enough memory");
            } catch (const std::exception& error) {
                *outcome = refusal(error.what()); // Whatever it was, the user's open work must outlive it.
            }
            if (!*outcome && outcome->error().severity == Severity::Cancelled)
                return {};
            return [done, outcome] { done(std::move(*outcome)); };
        });
    }

    void cancelAll();

    [[nodiscard]] std::size_t count() const { return m_running.size(); }
    /// Of the oldest task.
    [[nodiscard]] QString label() const;
    /// The mean over all tasks, from 0 to 1.
    [[nodiscard]] double shareDone() const;

signals:
    void countChanged();

private:
    using Sequel = std::function<void()>;

    struct Task {
        QString label;
        std::atomic<double> share = 0;
        std::atomic<bool> stopped = false;
    };

    void start(const QString& label, QObject* owner, std::function<Sequel(const Progress&)> work);

    std::vector<std::shared_ptr<Task>> m_running;
    QThreadPool m_pool;
};

} // namespace rigwright
