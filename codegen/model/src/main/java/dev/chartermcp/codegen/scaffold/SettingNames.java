package dev.chartermcp.codegen.scaffold;

import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Names for the schemes and servers of an imported catalogue, each of which ends the name of a variable. */
final class SettingNames {
    private static final int MAX_LENGTH = 50;

    private SettingNames() {}

    /** {@code text} as lower-case words between hyphens, numbered if need be so that it is new to {@code taken}. */
    static String claim(String text, Set<String> taken) {
        String plain = StringUtils.stripAccents(text).replace("OAuth", "Oauth").replaceAll("[^A-Za-z0-9]", " ");
        String words = String.join("-", Wording.words(plain));
        String name = StringUtils.stripEnd(
                StringUtils.left(words.matches("[a-z].*") ? words : "other-" + words, MAX_LENGTH), "-");
        String free = name;
        for (int n = 2; !taken.add(free); n++) {
            free = name + "-" + n;
        }
        return free;
    }
}
