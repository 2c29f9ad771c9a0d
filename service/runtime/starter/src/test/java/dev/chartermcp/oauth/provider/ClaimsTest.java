package dev.chartermcp.oauth.provider;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ClaimsTest {
    private static final List<String> NAMES =
            List.of("roles", "realm_access", "https://a.example/groups", "my.client", "cognito:groups");

    @Test
    void aValueIsFoundAtAnyDepthUnderNamesThatThemselvesHaveDots() {
        var random = new Random(19);
        for (int round = 0; round < 500; round++) {
            List<String> path = random.ints(1 + random.nextInt(4), 0, NAMES.size())
                    .mapToObj(NAMES::get)
                    .toList();
            Object tree = List.of("admin", "two words");
            for (int depth = path.size() - 1; depth >= 0; depth--) {
                tree = Map.of(path.get(depth), tree, "other", List.of("decoy"));
            }
            Map<?, ?> claims = (Map<?, ?>) tree;
            String name = String.join(".", path);

            assertThat(Claims.values(claims, name)).as(name).containsExactly("admin", "two words");
            assertThat(Claims.values(claims, name + ".roles")).isEmpty();
            assertThat(Claims.values(claims, name.substring(0, name.length() - 1)))
                    .isEmpty();
        }
    }

    @Test
    void onlyTheValuesThatRulesNameAreKept() {
        var required = new RequiredClaims(Map.of(
                "groups",
                Set.of("ops", "admin"),
                "roles",
                Set.of("admin"),
                "scope",
                Set.of("ops"),
                "level",
                Set.of("3"),
                "staff",
                Set.of("true"),
                "flags",
                Set.of("admin")));

        assertThat(required.within(Map.of(
                        "groups",
                        "former admin",
                        "scope",
                        "sales ops Admin",
                        "roles",
                        List.of("not admin", List.of("admin")),
                        "level",
                        3L,
                        "staff",
                        true,
                        "flags",
                        Map.of("admin", false),
                        "email",
                        "ann@acme.example")))
                .isEqualTo(Map.of("scope", Set.of("ops"), "level", Set.of("3"), "staff", Set.of("true")));
    }
}
