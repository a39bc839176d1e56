// Generator functions, as coroutines.
#pragma once
#include <coroutine>
#include <exception>
#include "iterator.hpp"

namespace py {

template <class T> struct Coroutine final : Source<T> {
  std::coroutine_handle<Promise<T>> frame;
  // The lambda whose body the coroutine is, if any. It holds the captured variables.
  Handle<Source<None>> closure;
  // During `yield from`, `frame` is the innermost generator's, and this list has those that wait.
  // With: enter
  Handle<Coroutine> waiting;
  bool is_running = false;
  ~Coroutine() { frame.destroy(); }
  bool next(T& item) override {
    if (is_running) raise("ValueError", "generator already executing");
    if (frame.done()) return false;
    frame.promise().out = &item;
    is_running = true;
    frame.resume();
    // With: enter
    while (changes_frame()) frame.promise().out = &item, frame.resume();
    is_running = false;
    if (frame.promise().error)
      std::rethrow_exception(std::exchange(frame.promise().error, nullptr));
    return !frame.done();
  }
  // Enters the generator of a `yield from`, or goes back from one that has ended.
  bool changes_frame() {
    Handle<Coroutine> other;
    if ((other.body = std::exchange(frame.promise().entered, nullptr))) {
      std::swap(frame, other.body->frame);
      other.body->waiting = std::move(waiting);
      return waiting = std::move(other), true;
    }
    if (!frame.done()) return false;
    other = std::move(waiting);
    if (!other.body || frame.promise().error) return false;
    std::swap(frame, other.body->frame);
    return waiting = std::move(other.body->waiting), true;
  }
};

// For `yield from` on a new generator, outside any `try`. An item then passes through no frames.
template <class T> Coroutine<T>* enter(Iterator<T>& inner) {
  return static_cast<Coroutine<T>*>(std::exchange(inner.body, nullptr));
}

template <class T> struct Promise {
  T* out;
  // With: enter
  Coroutine<T>* entered = nullptr;
  std::exception_ptr error;
  static void* operator new(size_t bytes) { return allocate(bytes); }
  static void operator delete(void* data, size_t bytes) { release(data, bytes); }
  // With: Promise
  Iterator<T> get_return_object() {
    auto* made = new Coroutine<T>;
    made->frame = std::coroutine_handle<Promise>::from_promise(*this);
    return Iterator<T>(static_cast<Source<T>*>(made));
  }
  // With: Promise
  std::suspend_always initial_suspend() { return {}; }
  // With: Promise
  std::suspend_always final_suspend() noexcept { return {}; }
  // With: Promise
  std::suspend_always yield_value(T item) { return *out = std::move(item), std::suspend_always(); }
  // With: enter
  std::suspend_always yield_value(Coroutine<T>* inner) {
    return entered = inner, std::suspend_always();
  }
  // With: Promise
  void return_void() {}
  // With: Promise
  void unhandled_exception() {
    try {
      // With: raises:stop
      replace_stop();
      throw;
    } catch (...) {
      error = std::current_exception();
    }
  }
  static void replace_stop() {
    try {
      throw;
    } catch (const Exception& raised) {
      if (raised.is("StopIteration")) raise("RuntimeError", "generator raised StopIteration");
    }
  }
};

// Calls a coroutine lambda, and keeps it for as long as the coroutine lives.
template <class F> auto generate(F f) {
  struct Closure final : Source<None> {
    F function;
    explicit Closure(F from) : function(std::move(from)) {}
    bool next(None&) override { return false; }
  };
  auto* kept = new Closure(std::move(f));
  Handle<Source<None>> closure(kept);
  auto made = kept->function();
  static_cast<Coroutine<typename decltype(made)::Item>*>(made.body)->closure = closure;
  return made;
}

}  // namespace py
