"""Add-on packs as the server meets them: installed, reloaded and checked."""
