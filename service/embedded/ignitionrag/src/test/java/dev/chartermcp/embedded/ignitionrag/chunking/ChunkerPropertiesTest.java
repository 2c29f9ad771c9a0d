package dev.chartermcp.embedded.ignitionrag.chunking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ChunkerPropertiesTest {
    private static final Pattern NUMBERED_WORD = Pattern.compile("w\\d+w");

    @Property(tries = 200, seed = "1")
    void proseKeepsEveryCharacterInOrder(@ForAll("texts") String text) {
        assertThat(String.join("", Prose.split(text)).replaceAll("\\s", "")).isEqualTo(text.replaceAll("\\s", ""));
    }

    @Property(tries = 300, seed = "2")
    void everyChunkerLosesNoWordAndKeepsChunksWholeAndSmall(@ForAll("texts") String text) {
        List<Chunker> chunkers = List.of(
                Prose::split,
                new MarkdownHeadings(),
                NumberedProvisions.ARTICLES,
                NumberedProvisions.SECTIONS,
                new CsvRows(),
                new EmailThread());
        for (Chunker chunker : chunkers) {
            List<String> chunks = chunker.split(text);
            if (!chunks.isEmpty()) {
                assertThat(words(String.join(" ", chunks))).as("%s", chunker).containsAll(words(text));
            }
            for (String chunk : chunks) {
                assertThat(chunk)
                        .isNotBlank()
                        .hasSizeLessThanOrEqualTo(Prose.MAX_CHARS)
                        .isEqualTo(new String(chunk.getBytes(UTF_8), UTF_8));
            }
        }
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "\n",
                        "\n\n",
                        ". ",
                        ",",
                        ";",
                        "\"",
                        "\n# ",
                        "\n### ",
                        " ## ",
                        "\n```\n",
                        "\n===\n",
                        "\nArticle 2 ",
                        "\nTitre IV ",
                        "\n4.2 A",
                        "\n§ 3\n",
                        "\nFrom: ",
                        "\nSubject: ",
                        "\n> ",
                        "🙂".repeat(500),
                        "long ".repeat(60))
                .list()
                .ofMaxSize(40)
                .flatMap(parts -> Arbitraries.integers()
                        .between(1, 3)
                        .map(every -> IntStream.range(0, parts.size())
                                .mapToObj(i -> parts.get(i) + (i % every == 0 ? " w" + i + "w " : ""))
                                .collect(Collectors.joining())));
    }

    private static List<String> words(String text) {
        return NUMBERED_WORD.matcher(text).results().map(MatchResult::group).toList();
    }
}
