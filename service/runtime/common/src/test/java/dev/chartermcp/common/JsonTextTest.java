package dev.chartermcp.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JsonTextTest {

    private static final List<String> PIECES = List.of("\ud83d", "\ude00", "😀", "é", "語", "\"", "\n", "x".repeat(331));

    @Test
    void anyTextSurvivesUtf8() {
        var random = new Random(1);
        for (int round = 0; round < 2_000; round++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(80), 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
            JsonNode value = Json.object().put("text", text.toString());

            String sent = new String(JsonText.of(value).getBytes(UTF_8), UTF_8);

            assertThat(Json.MAPPER.readTree(sent)).isEqualTo(value);
        }
    }

    /** Pages are cut by a count that takes it for two characters. */
    @Test
    void anEmojiIsNeverEscapedWhereverItStands() {
        for (int before = 0; before < 9_000; before++) {
            String text = "x".repeat(before) + "😀😀";

            assertThat(JsonText.of(text)).isEqualTo('"' + text + '"');
        }
    }
}
