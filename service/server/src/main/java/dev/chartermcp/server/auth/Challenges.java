package dev.chartermcp.server.auth;

import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.tools.ServedCatalogue;
import org.springframework.stereotype.Component;

/** The values of {@code WWW-Authenticate}. */
@Component
public final class Challenges {
    String missingCredential(Visit visit, ServedCatalogue catalogue) {
        return "Bearer";
    }

    String invalidCredential(Visit visit, ServedCatalogue catalogue) {
        return "Bearer error=\"invalid_token\"";
    }
}
