"""The one place that leans on Streamlit's private names. tests/test_internals.py fails when they go."""

from streamlit import net_util
from streamlit.runtime.uploaded_file_manager import UploadedFile

__all__ = ["UploadedFile", "stay_offline"]


def stay_offline() -> None:
    """Given a foreign Origin, Streamlit would ask a web service for this machine's address, and then trust that."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
