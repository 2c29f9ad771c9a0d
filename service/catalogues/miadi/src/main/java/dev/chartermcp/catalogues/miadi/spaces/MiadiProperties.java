package dev.chartermcp.catalogues.miadi.spaces;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** {@code sharedWriters} are the users whose keys and agents go to the shared space, or {@code *} for all. */
@ConfigurationProperties("miadi")
record MiadiProperties(@DefaultValue("") String sharedWriters) {}
