package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SecretMaskTest {
    @Test
    void anEchoInDataIsBlankedUnlessItCouldBeAWord() {
        SecretMask mask = new SecretMask(List.of("xoxb/1+2=3", "test")).forData();

        assertThat(mask.blank(json(
                        "{'a': {'b': 'xoxb/1+2=3', 'xoxb/1+2=3': 1}, 'c': ['?t=xoxb%2F1%2B2%3D3&p=2', 'a test']}")))
                .isEqualTo(json("{'a': {'b': '[secret]', '[secret]': 1}, 'c': ['?t=[secret]&p=2', 'a test']}"));
    }

    /** Secrets are in capitals and all else is not, so any capital that is left is a part of one. */
    @Test
    void noPartOfASecretSurvivesAnyCutAndNothingElseIsLost() {
        var random = new Random(17);
        for (int round = 0; round < 2_000; round++) {
            List<String> secrets =
                    Stream.generate(() -> word(random, 'A')).limit(3).toList();
            String text = Stream.generate(
                            () -> (random.nextBoolean() ? secrets.get(random.nextInt(3)) : "") + word(random, 'x'))
                    .limit(6)
                    .collect(Collectors.joining());
            int limit = random.nextInt(text.length() + 1);

            String shown = new SecretMask(secrets).blank(text, limit);

            assertThat(shown.replace("[secret]", "").replace("…", ""))
                    .as("%s in %s to %d", secrets, text, limit)
                    .isEqualTo(text.substring(0, limit).replaceAll("[A-Z]", ""));
        }
    }

    private static String word(Random random, char first) {
        return random.ints(1 + random.nextInt(5), first, first + 3)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
