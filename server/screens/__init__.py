"""What plugins put on players' screens: forms, boss bars and scoreboards."""
