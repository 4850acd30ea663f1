from . import explanation as explanation
from . import plots as plots
from . import report as report
from . import similarity as similarity
from . import splits as splits
from .datasets.builtin import load as load
from .datasets.downloads import fetch as fetch
from .datasets.simulation import simulate as simulate
from .evaluation.audit import audit as audit
from .evaluation.comparison import compare as compare
from .evaluation.comparison import latex as latex
from .evaluation.exchange import evaluate_scores as evaluate_scores
from .evaluation.exchange import export_folds as export_folds
from .evaluation.results import Result as Result
from .evaluation.run import evaluate as evaluate
from .evaluation.sweeps import Tuned as Tuned
from .evaluation.sweeps import sweep as sweep
from .io.readers import read as read
from .io.writers import write as write
from .merging import merge as merge
from .network import Network as Network
from .questions.annotation import annotate as annotate
from .questions.enrichment import enrich as enrich
from .questions.explorer import explore as explore
from .questions.prediction import predict as predict
from .questions.record import known as known
from .splits import split as split

# The methods. The command line, the tests, the leaderboard, the API page and the
# plots' colours all follow this list, in its order.
# isort: off
from .methods.popularity import Popularity as Popularity
from .methods.blend.method import Blend as Blend
from .methods.gstrw import GSTRW as GSTRW
from .methods.ncpmda import NCPMDA as NCPMDA
from .methods.rlsmda import RLSMDA as RLSMDA
from .methods.netcbi import NetCBI as NetCBI
from .methods.rwrmda import RWRMDA as RWRMDA
from .methods.hdmp import HDMP as HDMP
from .methods.ease import EASE as EASE
from .methods.wmf import WMF as WMF
from .methods.linear_gcn import LinearGCN as LinearGCN
