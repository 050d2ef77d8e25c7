// Strings, containers and algorithms.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

void print(const auto& numbers) {
  for (const int number : numbers) std::printf("%d ", number);
  std::puts("");
}

void strings() {
  std::string text = "a string too long to be stored in place";
  text.replace(text.find("too"), 3, "far too").insert(0, "[").append(2, ']');
  text = "<" + text.substr(1, 20) + std::to_string(-123456789012LL) + std::to_string(1.5);
  std::string copy = "short";
  copy = text;
  text = copy += "!";
  std::size_t used = 0;
  const int number = std::stoi("  -42x", &used);
  std::printf("%s %zu %d %zu %g\n", text.c_str(), text.rfind('o'), number, used, std::stod("2e3"));
}

void maps() {
  std::map<std::string, int> counts;
  for (const char* word : {"to", "be", "or", "not", "to", "be"}) ++counts[word];
  counts.erase("or");
  for (const auto& [word, count] : counts) std::printf("%s=%d ", word.c_str(), count);

  std::unordered_map<int, int> squares;
  for (int i = 0; i < 60; ++i) squares[i * 37] = i * i;
  std::printf("%zu %d %d\n", squares.size(), squares.at(370), squares.contains(38) ? 1 : 0);
}

void sorting() {
  unsigned state = 1;
  for (const unsigned range : {1U, 3U, 1000U}) {
    std::vector<int> numbers(90);
    for (int& number : numbers)
      number = static_cast<int>((state = state * 69069 + 1) / 256 % range);
    std::sort(numbers.begin(), numbers.end());
    print(numbers);
  }
  std::vector<int> numbers(20);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::ranges::sort(numbers, [](int a, int b) { return a * 7 % 20 < b * 7 % 20; });
  print(numbers);
}

}  // namespace

int main() {
  strings();
  maps();
  sorting();
  std::list<int> list{3, 1, 2};
  list.sort();
  print(list);
  print(std::set<int>{9, 4, 9, 1});
  std::deque<int> deque{1, 2};
  deque.push_front(0);
  print(deque);
  std::priority_queue<int> heap{list.begin(), list.end()};
  std::printf("%d\n", heap.top());
}
