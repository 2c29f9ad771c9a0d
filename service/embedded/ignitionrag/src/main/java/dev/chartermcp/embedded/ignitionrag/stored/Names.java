package dev.chartermcp.embedded.ignitionrag.stored;

import dev.chartermcp.embedded.ApiException;
import java.util.regex.Pattern;

/** The names that users give to what they make. */
public final class Names {
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Z}\\p{Cc}\\p{Cf}]*+");

    private Names() {}

    /** The name without the spaces around it. One that would show as nothing is refused. */
    public static String checked(String name) {
        if (INVISIBLE.matcher(name).matches()) {
            throw ApiException.invalid("name must hold more than spaces.");
        }
        return name.strip();
    }
}
