// Plain C++: prints the five commonest words of standard input.
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

int main() {
  std::map<std::string, int> counts;
  std::string word;
  for (int letter = 0; letter != EOF;) {
    letter = std::getchar();
    if (std::isalpha(letter) != 0) {
      word += static_cast<char>(std::tolower(letter));
    } else if (!word.empty()) {
      ++counts[word];
      word.clear();
    }
  }

  std::vector<std::pair<int, std::string>> ranking;
  ranking.reserve(counts.size());
  for (const auto& [text, count] : counts) ranking.emplace_back(-count, text);
  std::sort(ranking.begin(), ranking.end());
  ranking.resize(std::min<std::size_t>(ranking.size(), 5));
  for (const auto& [count, text] : ranking) std::printf("%4d %s\n", -count, text.c_str());
}
